/** The readable part of an archive's name is cut here, well short of the 255 bytes that file systems allow. */
export const MAX_NAME_LENGTH = 100;

/** A plan with a longer line is taken for damaged. Node cannot make a string of twice this. */
export const MAX_PLAN_LINE_BYTES = 1 << 28;
