import { warning } from '../protocol/remark';
import type { Remark } from '../protocol/run';
import type { Report } from './report';

/** For whatever runs or copies a plugin. Without these, an edit that was not built would seem to have no effect. */
export function staleBuildRemarks({ findings }: Report): Remark[] {
  return findings.filter(({ rule }) => rule === 'stale-build').map(({ message }) => warning(message));
}
