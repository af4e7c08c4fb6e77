export { candidateWorkflow } from './candidate.ts';
export { collectionWorkflow } from './collection.ts';
export { repositoryWorkflow } from './repository.ts';
