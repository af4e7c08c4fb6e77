export const FORMAT_NAMES = ['multi-swe-bench', 'swe-bench', 'swe-rebench', 'harbor', 'swe-ci'] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];
