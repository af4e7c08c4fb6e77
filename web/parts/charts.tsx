// Drawn on the server as SVG, so that a report needs no script. Each is stretched to its box, and holds no text.
import { scaleBand, scaleLinear } from 'd3-scale';
import { area, curveBumpY, stack } from 'd3-shape';
import { countsOf, type FunnelStage } from '../../core/domain/collections/funnel.ts';
import { plural } from '../../core/util/text.ts';
import { number } from './basics.tsx';

const SIDE = 100;
const BOX = { viewBox: `0 0 ${SIDE} ${SIDE}`, preserveAspectRatio: 'none' };
const OUTCOMES = ['passed', 'rejected', 'errored', 'pending'] as const;
type Part = (typeof OUTCOMES)[number];

/** A part that is not empty always has some width, so that one error among thousands shows. */
function partsOf(stage: FunnelStage, length: number) {
  const counts = countsOf(stage);
  const shown = stack<typeof counts, Part>()
    .keys(OUTCOMES)
    .value((own, part) => own[part] && Math.max(own[part], stage.entered / 100))([counts]);
  const x = scaleLinear([0, shown.at(-1)?.[0]?.[1] ?? 0], [0, length * SIDE]);
  return shown.flatMap(({ key, 0: span }) =>
    span && counts[key] > 0 ? [{ part: key, count: counts[key], x: x(span[0]), width: x(span[1]) - x(span[0]) }] : [],
  );
}

/** How the stage's items left it. `length` is the share of the box that they take together. */
export function StageBar({ stage, length = 1 }: { stage: FunnelStage; length?: number }) {
  const parts = partsOf(stage, length);
  const label = parts.map(({ part, count }) => `${number(count)} ${part}`).join(', ') || 'nothing has entered';
  return (
    <svg class="bar" role="img" aria-label={label} {...BOX}>
      <rect class="track" width={length * SIDE} height={SIDE} />
      {parts.map(({ part, x, width }) => (
        <rect class={part} x={x} width={width} height={SIDE} />
      ))}
    </svg>
  );
}

/** Joins the passed part of a stage's bar to the whole of the next bar. */
export function Flow({ stage, length, next }: { stage: FunnelStage; length: number; next: number }) {
  const passed = partsOf(stage, length).find(({ part }) => part === 'passed')?.width ?? 0;
  const outline = area()
    .x0(0)
    .x1(([x]) => x)
    .y(([, y]) => y)
    .curve(curveBumpY);
  const path = outline([
    [passed, 0],
    [next * SIDE, SIDE],
  ]);
  return (
    <svg class="flow" aria-hidden="true" {...BOX}>
      <path d={path ?? ''} />
    </svg>
  );
}

/** The latest hour is last. */
export function HourlyChart({ counts }: { counts: number[] }) {
  const x = scaleBand(counts.keys(), [0, SIDE]).paddingInner(0.25);
  const height = scaleLinear([0, Math.max(1, ...counts)], [5, SIDE]);
  const label = `${plural(
    counts.reduce((all, count) => all + count),
    'task',
  )} accepted in ${counts.length} hours`;
  return (
    <svg class="hourly" role="img" aria-label={label} {...BOX}>
      {counts.map((count, i) => (
        <rect
          class={count > 0 ? 'passed' : 'track'}
          x={x(i)}
          y={SIDE - height(count)}
          width={x.bandwidth()}
          height={height(count)}
        >
          <title>{`${plural(count, 'task')}, ${counts.length - 1 - i} to ${counts.length - i} hours ago`}</title>
        </rect>
      ))}
    </svg>
  );
}

/** A share, with a whisker of `error` to each side. */
export function ScoreBar({ score, error }: { score: number; error: number | null }) {
  const x = scaleLinear([0, 1], [0, SIDE]).clamp(true);
  const from = x(score - (error ?? 0));
  const to = x(score + (error ?? 0));
  return (
    <svg class="bar" aria-hidden="true" {...BOX}>
      <rect class="track" width={SIDE} height={SIDE} />
      <rect class="passed" width={x(score)} height={SIDE} />
      {error ? <path class="whisker" d={`M${from} 10V90M${from} 50H${to}M${to} 10V90`} /> : null}
    </svg>
  );
}
