export { candidateWorkflow } from './candidate.ts';
export { collectionWorkflow } from './collection.ts';
export { evaluationWorkflow } from './evaluation.ts';
export { repositoryWorkflow } from './repository.ts';
