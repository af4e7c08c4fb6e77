import { dockerSandbox } from '../../../clients/docker/index.ts';
import { describeSandbox } from '../../support/sandbox-contract.ts';
import { testEngine } from '../../support/services.ts';

describeSandbox(dockerSandbox(await testEngine()));
