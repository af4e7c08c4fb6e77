import type { FileRules } from '../file-rules.ts';

/** For what belongs to no language. */
export const files = { languages: {}, manifests: [], runners: ['exit-status'] } as const satisfies FileRules;
