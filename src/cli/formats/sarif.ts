import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Location, Log, ReportingDescriptor, Result } from 'sarif';
import { version } from '../../../package.json';
import { RULES } from '../../rules';
import { pageOf } from '../../rules/pages';
import type { Rule, Severity } from '../../rules/rule';
import type { FindingResult, Place, PluginResult } from '../result';
import { fileOf, type Format } from './format';

const LEVELS: Record<Severity, Result.level> = { error: 'error', warning: 'warning', info: 'note' };
const BASE = 'SRCROOT';
/** GitHub's limit for a description. */
const MAX_DESCRIPTION = 1024;

export const sarif: Format = (results) => {
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: {
          driver: {
            name: 'murph-kit',
            version,
            rules: RULES.map(describe),
          },
        },
        originalUriBaseIds: { [BASE]: { uri: pathToFileURL('./').href } },
        columnKind: 'utf16CodeUnits',
        results: results.flatMap((plugin) =>
          [...plugin.findings, ...plugin.silenced].map((each) => resultOf(plugin, each)),
        ),
      },
    ],
  };
  return [`${JSON.stringify(log)}\n`];
};

/** A rule's page is its title, its summary, an explanation, and then sections with examples. */
function describe({ id, summary }: Rule): ReportingDescriptor {
  const page = readFileSync(pageOf(id), 'utf8').replaceAll('\r\n', '\n');
  // A link to another page of the manual would lead nowhere from code scanning.
  const markdown = page.replace(/^# .*\n+/, '').replace(/\[([^\]\n]+)\]\([\w./-]+\.md(?:#[\w-]+)?\)/g, '$1');
  const opening = markdown.split('\n\n', 2).filter((paragraph) => !/^[#|-]/.test(paragraph));
  const explained = opening.join(' ').replaceAll('\n', ' ');
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: explained.length > MAX_DESCRIPTION ? summary : explained },
    help: { text: markdown.replace(/^```.*\n|^#+ /gm, ''), markdown },
  };
}

function resultOf(plugin: PluginResult, finding: FindingResult): Result {
  const { rule, severity, message, related, blocksLoad } = finding;
  return {
    ruleId: rule,
    level: LEVELS[severity],
    message: { text: message },
    locations: [locationOf(plugin, finding)],
    relatedLocations: related.map((each, id) => ({ id, ...locationOf(plugin, each), message: { text: each.message } })),
    properties: { blocksLoad },
  };
}

function locationOf(plugin: PluginResult, place: Place): Location {
  const { line, column, endLine, endColumn } = place;
  return {
    physicalLocation: {
      artifactLocation: { uri: fileOf(plugin, place).split('/').map(encodeURIComponent).join('/'), uriBaseId: BASE },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}
