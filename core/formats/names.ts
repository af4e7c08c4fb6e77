export const FORMAT_NAMES = ['multi-swe-bench', 'swe-bench'] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];
