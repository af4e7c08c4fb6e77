import { decodeXML } from 'entities/decode';
import { XMLParser } from 'fast-xml-parser';
import { z } from 'zod';

export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: Element[];
  text: string;
}

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
  // The parser's own decoding would also expand what a stranger's DOCTYPE declares.
  processEntities: false,
  attributeValueProcessor: (_name, value) => decodeXML(value),
  tagValueProcessor: (_name, value) => decodeXML(value),
  ignoreDeclaration: true,
  // What tests printed is large, and of no use here.
  stopNodes: ['*.system-out', '*.system-err'],
});

const Nodes = z.array(z.record(z.string(), z.unknown())).catch([]);
const Attributes = z.record(z.string(), z.string()).default({}).catch({});

function toElement(name: string, attributes: unknown, content: unknown): Element {
  const nodes = Nodes.parse(content);
  const children = nodes.flatMap(({ ':@': own, ...node }) =>
    Object.entries(node).flatMap(([tag, inner]) => (tag === '#text' ? [] : [toElement(tag, own, inner)])),
  );
  const text = nodes.map((node) => (typeof node['#text'] === 'string' ? node['#text'] : '')).join('');
  return { name, attributes: Attributes.parse(attributes), children, text };
}

/** The document, whose child is the root element. It has none if the text is not XML. */
export function parseXml(text: string): Element {
  try {
    return toElement('', {}, parser.parse(text));
  } catch {
    return toElement('', {}, []);
  }
}

/** The elements at the end of a path of names. */
export function childrenAt(element: Element, ...[name, ...rest]: string[]): Element[] {
  return name === undefined
    ? [element]
    : element.children.filter((child) => child.name === name).flatMap((child) => childrenAt(child, ...rest));
}

export function textAt(element: Element, ...path: string[]): string | undefined {
  return childrenAt(element, ...path)[0]?.text;
}

/** The elements of a name, at any depth. */
export function descendants(element: Element, name: string): Element[] {
  return element.children.flatMap((child) => (child.name === name ? [child] : descendants(child, name)));
}
