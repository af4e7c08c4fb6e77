export const FORMAT_NAMES = ['multi-swe-bench', 'swe-bench', 'swe-rebench', 'harbor'] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];
