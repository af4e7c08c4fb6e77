import { z } from 'zod';
import { dockerfileOf } from '../../../core/image/dockerfile.ts';
import { OFFICIAL_IMAGE } from '../../../core/image/layers.ts';
import { testCommandLines } from '../../../core/image/recipe.ts';
import { decisiveBuild, latestBuilds, type CandidateOutline } from '../../../prisma/store/details.ts';
import type { RequestContext } from '../../context.ts';
import { queryOf } from '../../inputs.ts';
import { Card, Empty, Table } from '../../parts/basics.tsx';
import { Log } from '../../parts/untrusted.tsx';

export function dockerfileTab(c: RequestContext, outline: CandidateOutline) {
  const { recipe: wanted } = queryOf(c, z.object({ recipe: z.coerce.number().optional() }));
  const builds = latestBuilds(outline);
  const build = builds.find(({ rung }) => rung === wanted) ?? decisiveBuild(outline);
  if (!build || !outline.change) return <Empty title="It has no Dockerfile.">No recipe has been tried for it.</Empty>;
  const { recipe } = build;
  return (
    <>
      <nav class="choices" aria-label="Recipes tried">
        {builds.map(({ rung, origin, cause }) => (
          <a class="chip" href={`?recipe=${rung}`} aria-current={rung === build.rung ? 'true' : undefined}>
            {rung}. {origin}: {cause ?? 'works'}
          </a>
        ))}
      </nav>
      <Card title="Choices">
        <Table heads={['Choice', 'Value', 'Source']}>
          {recipe.evidence.map(({ choice, value, source }) => (
            <tr>
              <th scope="row">{choice}</th>
              <td class="code">{value}</td>
              <td>{source}</td>
            </tr>
          ))}
        </Table>
      </Card>
      <Card title="Dockerfile">
        <Log text={dockerfileOf(recipe, outline.change.baseCommit, OFFICIAL_IMAGE)} />
      </Card>
      <Card title="Test commands">
        <Log text={testCommandLines(recipe).join('\n')} />
      </Card>
    </>
  );
}
