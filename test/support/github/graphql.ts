import { schema as published } from '@octokit/graphql-schema';
import {
  buildClientSchema,
  type DocumentNode,
  execute,
  getArgumentValues,
  getNamedType,
  getOperationAST,
  GraphQLError,
  type GraphQLNamedType,
  type IntrospectionQuery,
  isInterfaceType,
  isObjectType,
  Kind,
  parse,
  type SelectionSetNode,
  validate,
} from 'graphql';
import { typedError } from './connections.ts';

const MAX_NODES = 500_000;
const schema = buildClientSchema(published.json as IntrospectionQuery);

export interface GraphqlRequest {
  query: string;
  variables?: Record<string, unknown>;
}

/** Runs a query against GitHub's published schema and limits, and answers in GitHub's form. */
export async function runQuery({ query, variables = {} }: GraphqlRequest, rootValue: unknown): Promise<object> {
  try {
    const document = parse(query);
    const invalid = validate(schema, document);
    if (invalid.length > 0) return { errors: invalid.map(format) };
    const nodes = countNodes(document, variables);
    if (nodes > MAX_NODES) {
      throw typedError('MAX_NODE_LIMIT_EXCEEDED', `This query requests up to ${String(nodes)} possible nodes.`);
    }
    const { data, errors } = await execute({ schema, document, rootValue, variableValues: variables });
    return { data, errors: errors?.map(format) };
  } catch (error) {
    if (error instanceof GraphQLError) return { errors: [format(error)] };
    throw error;
  }
}

function format({ extensions, message, path }: GraphQLError) {
  return { type: extensions.type, message, path };
}

/** The nodes that a query would return if every page were full. It throws for a page size that GitHub refuses. */
function countNodes(document: DocumentNode, variables: Record<string, unknown>): number {
  const fragments = document.definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);

  function count(set: SelectionSetNode | undefined, parent: GraphQLNamedType | null | undefined): number {
    let total = 0;
    for (const selection of set?.selections ?? []) {
      if (selection.kind !== Kind.FIELD) {
        const fragment =
          selection.kind === Kind.INLINE_FRAGMENT
            ? selection
            : fragments.find(({ name }) => name.value === selection.name.value);
        const typeName = fragment?.typeCondition?.name.value;
        total += count(fragment?.selectionSet, typeName ? schema.getType(typeName) : parent);
        continue;
      }
      const field =
        isObjectType(parent) || isInterfaceType(parent) ? parent.getFields()[selection.name.value] : undefined;
      if (!field) continue;
      const type = getNamedType(field.type);
      const inside = count(selection.selectionSet, type);
      const isPaged =
        type.name.endsWith('Connection') &&
        selection.selectionSet?.selections.some((each) => each.kind !== Kind.FIELD || each.name.value !== 'totalCount');
      total += isPaged ? pageSize(field.name, getArgumentValues(field, selection, variables)) * (1 + inside) : inside;
    }
    return total;
  }
  return count(getOperationAST(document)?.selectionSet, schema.getQueryType());
}

function pageSize(field: string, { first, last }: Record<string, unknown>): number {
  const size = first ?? last;
  if (typeof size !== 'number') {
    throw typedError(
      'MISSING_PAGINATION_BOUNDARIES',
      `You must provide a \`first\` or \`last\` value for \`${field}\`.`,
    );
  }
  if (size < 1 || size > 100)
    throw typedError('EXCESSIVE_PAGINATION', `A page of \`${field}\` must hold 1 to 100 records.`);
  return size;
}
