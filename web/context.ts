import type { Client } from '@temporalio/client';
import type { Context } from 'hono';
import type { Collection } from '../core/domain/collections/collection.ts';
import type { Reviewer } from '../core/domain/review/reviewer.ts';
import type { Database } from '../prisma/store/database.ts';
import type { Access } from './access.ts';
import type { Runner } from './runner.ts';

export interface Dashboard {
  db: Database;
  client: Client;
  access: Access;
  runner: Runner;
  /** Where Temporal's UI shows a workflow, if it has a UI that the dashboard's visitors can reach. */
  workflowUrl: ((workflowId: string) => string) | undefined;
}

export interface Env {
  Variables: Dashboard & {
    reviewer: Reviewer | undefined;
    /** Set under `/collections/NAME`. */
    collection: Collection;
  };
}

export type RequestContext = Context<Env>;
