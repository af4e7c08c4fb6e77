import { stopServices } from '../../infra/services/index.ts';
import { readSettings } from '../../infra/settings.ts';
import { say } from '../output/terminal.ts';

export async function run(): Promise<void> {
  const stopped = await stopServices(readSettings());
  say(stopped.length > 0 ? `Stopped ${stopped.join(', ')}.` : 'Nothing that Taskmill started is running.');
}
