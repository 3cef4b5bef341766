import { disk } from '../files/disk';
import { localMurphHome } from '../plugin/local-home';
import type { Report } from './report';
import { Workspace } from './workspace';

/** Checks the plugin as it is on disk, which is what runs. */
export function checkSaved(root: string): Report {
  return new Workspace(disk, { murphHome: localMurphHome() }).check(root);
}
