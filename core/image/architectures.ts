/** As Docker spells them. conda-forge has toolchains for these. */
export const ARCHITECTURES = ['amd64', 'arm64'] as const;

export const ARCHITECTURE_ALIASES = { x86_64: 'amd64', 'x86-64': 'amd64', x64: 'amd64', aarch64: 'arm64' } as const;

export function architectureOf(name: string): string {
  return new Map<string, string>(Object.entries(ARCHITECTURE_ALIASES)).get(name) ?? name;
}
