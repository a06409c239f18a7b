/** The readable part of an archive's name is cut here, well short of the 255 bytes that file systems allow. */
export const MAX_NAME_LENGTH = 100;
