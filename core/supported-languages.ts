// Kept apart from the ecosystems so that the command line can check a name without loading them.
// A test holds the two together.

export const SUPPORTED_LANGUAGES = ['javascript', 'typescript', 'python', 'go', 'rust', 'java', 'c', 'c++'];

export const LANGUAGE_ALIASES = { js: 'javascript', ts: 'typescript', py: 'python', golang: 'go', cpp: 'c++' };
