// The hook that runs inside a project's Node loads this file, so it imports nothing.

/** Holds what a watched command needs. It exists only in the container that watches. */
export const WATCH_FOLDER = '/taskmill-watch';

/**
 * Has a record for each program that starts: its id, its parent's id, its folder, the number of its words, those words,
 * and its variables. Each ends with a zero byte, and so does the record.
 */
export const RECORDS_FILE = WATCH_FOLDER + '/programs';
