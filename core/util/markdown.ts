/** Text that Markdown shows as it is, on one line. */
export function markdownText(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\|<>[\]*_`&~]/g, '\\$&');
}

export function markdownTable(header: string[], rows: (string | number)[][]): string {
  if (rows.length === 0) return 'None.';
  const line = (cells: (string | number)[]) => `| ${cells.map((each) => markdownText(String(each))).join(' | ')} |`;
  return [header, header.map(() => '---'), ...rows].map(line).join('\n');
}
