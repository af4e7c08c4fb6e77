import type { Tool } from './draft.ts';

const TOOLCHAINS = [
  { name: 'node', image: /^(node|(javascript|typescript)-node)$/ },
  { name: 'python', image: /^python$/ },
  { name: 'go', image: /^go(lang)?$/ },
  { name: 'java', image: /^(openjdk|java|eclipse-temurin|amazoncorretto|adoptopenjdk)$/ },
  ...['rust', 'ruby', 'elixir', 'erlang', 'julia', 'dart', 'swift'].map((name) => ({
    name,
    image: new RegExp(`^${name}$`),
  })),
];

/** An image's name without its registry and owner, and its tag. */
export function splitImage(image: string): { name: string; tag: string } {
  const [name = '', tag = ''] = (image.split('@')[0]?.split('/').at(-1) ?? '').toLowerCase().split(':');
  return { name, tag };
}

/** The toolchain that an official image, or CircleCI's or a dev container's copy of it, is for. */
export function toolsInImage(image: string | undefined): Tool[] {
  const { name, tag } = splitImage(image ?? '');
  const jdk = /^(maven|gradle)$/.test(name) && /(?:jdk|temurin|corretto)-?(\d+)/.exec(tag)?.[1];
  if (jdk) return [{ name: 'java', version: jdk }];
  // A dev container's tag may begin with a version of its own, as in `1-3.11-bookworm`.
  const own = image?.includes('devcontainers/') ? tag.replace(/^(dev|\d[\d.]*)-(?=\d)/, '') : tag;
  const version = /^\d+(\.\d+)*/.exec(own)?.[0];
  const tool = TOOLCHAINS.find(({ image: pattern }) => pattern.test(name));
  return tool && version ? [{ name: tool.name, version }] : [];
}
