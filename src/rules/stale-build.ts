import { MAX_FILE_BYTES } from '../files/file-system';
import { GeneratedFile, type MapProblem } from '../files/generated-file';
import { relative } from '../files/paths';
import type { Rule } from './rule';

const MAP_PROBLEMS: Record<MapProblem, string> = {
  invalid: 'Its source map cannot be read',
  'too-large': `Its source map passes the limit of ${MAX_FILE_BYTES / 2 ** 20} MB a file`,
  'does-not-fit': 'It was edited after it was built, or its source map is from another build',
};

export const staleBuild: Rule = {
  id: 'stale-build',
  bearsOn: 'used',
  summary: 'A generated file must be built from its sources as they are now.',
  *check({ root, builtFrom, parses }) {
    for (const { generated, file, changes } of builtFrom.sources) {
      if (!changes?.firstInCode) continue;
      const built = relative(root, generated.path);
      const message = `${relative(root, file.path)} has changed since ${built} was built from it. Murph loads the build, so that is what is checked and run. Build again.`;
      yield { severity: 'warning', at: changes.firstInCode, message };
    }
    for (const { file } of parses.values()) {
      if (!(file instanceof GeneratedFile) || !file.mapProblem) continue;
      const remedy =
        file.mapProblem === 'too-large' ? 'Build with --sources-content=false' : 'Change the sources, and build again';
      const message = `Findings in ${relative(root, file.path)} cannot be shown in its sources. ${MAP_PROBLEMS[file.mapProblem]}. ${remedy}.`;
      yield { severity: 'warning', at: file.span(0, 1), message };
    }
  },
};
