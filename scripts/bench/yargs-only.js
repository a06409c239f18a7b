// The least that a yargs program can take to start.
import "yargs";
