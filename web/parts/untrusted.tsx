// Renders untrusted text. These are the only places where a library's markup enters a page, and both libraries escape.
import { stripVTControlCharacters } from 'node:util';
import { html as diffHtml } from 'diff2html';
import { raw } from 'hono/html';
import MarkdownIt from 'markdown-it';
import { webAddress } from '../links.ts';

/** GitHub's own limit on an issue. */
const MAX_MARKDOWN_LENGTH = 65_536;
/** Past these a page would be slow to make and to scroll. */
const MAX_DIFF = { lines: 3000, bytes: 300_000 };

const markdown = new MarkdownIt({ html: false, linkify: true, breaks: true });
markdown.validateLink = (url) => webAddress(url) !== undefined;
markdown.renderer.rules.link_open = (tokens, i, options, _env, renderer) => {
  tokens[i]?.attrSet('rel', 'noreferrer nofollow');
  tokens[i]?.attrSet('target', '_blank');
  return renderer.renderToken(tokens, i, options);
};
// Loading an image would tell its host who is reading.
markdown.renderer.rules.image = (tokens, i) => {
  const address = markdown.utils.escapeHtml(String(tokens[i]?.attrGet('src') ?? ''));
  const text = markdown.utils.escapeHtml(tokens[i]?.content ?? '');
  return `<a class="image" href="${address}" rel="noreferrer nofollow" target="_blank">Image: ${text || 'open it'}</a>`;
};

export function Markdown({ text }: { text: string }) {
  if (text.length > MAX_MARKDOWN_LENGTH) return <Log text={text} />;
  return <div class="prose">{raw(markdown.render(text))}</div>;
}

export function PlainText({ text }: { text: string }) {
  return <div class="prose plain">{text.replace(/^\s*\n/, '').trimEnd()}</div>;
}

/** `href` gives the whole patch as text. */
export function Diff({ patch, href }: { patch: Buffer; href: string }) {
  const lines = patch.toString('utf8', 0, MAX_DIFF.bytes).split('\n');
  const isCut = lines.length > MAX_DIFF.lines || patch.length > MAX_DIFF.bytes;
  const shown = lines.slice(0, MAX_DIFF.lines).join('\n');
  return (
    <div class="diff">
      {raw(diffHtml(shown, { drawFileList: false, maxLineLengthHighlight: lines.length < 600 ? 200 : 0 }))}
      {isCut && (
        <p class="note">
          This is only the start of a long patch. <a href={href}>Read all of it as text</a>.
        </p>
      )}
    </div>
  );
}

export function Log({ text }: { text: string }) {
  return (
    <pre class="log" tabindex={0}>
      {stripVTControlCharacters(text).trimEnd() || 'It printed nothing.'}
    </pre>
  );
}
