/** Raised whenever a message changes, so that a window and a helper of different builds refuse each other by name. */
export const PROTOCOL_VERSION = 2;

export const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;
