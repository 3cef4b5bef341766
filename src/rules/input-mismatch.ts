import { valueOf } from '../evaluate/inspect';
import type { Read } from '../evaluate/trace';
import { spanKey } from '../files/source-file';
import { addProperty } from '../fixes/code';
import { suggestion } from '../fixes/fix';
import { labelOf } from '../fixes/members';
import { changeKey } from '../fixes/reads';
import { SEARCH_INPUTS } from '../murph/running';
import type { Member, Plugin } from '../plugin/model';
import { propertiesOf, schemaOf, searchUse } from '../plugin/usage';
import { closest, didYouMean, quote } from '../text/words';
import { callsLeadingTo } from './faults';
import type { Problem, Rule } from './rule';

export const inputMismatch: Rule = {
  id: 'input-mismatch',
  summary: "`execute` should read only the inputs that the tool's schema declares.",
  check(plugin) {
    const reads = plugin.connectors
      .flatMap((connector) => connector.tools)
      .flatMap((tool) => inputReads(tool).map((read) => ({ tool, read })));
    // A helper that several tools share may read what only some of them take.
    const useful = new Set(
      reads
        .filter(({ tool, read }) => mayBeGiven(tool, read.path[1]!))
        .map(({ read }) => `${spanKey(read.keyAt)} ${read.path[1]}`),
    );
    return reads
      .filter(({ read }) => !useful.has(`${spanKey(read.keyAt)} ${read.path[1]}`))
      .map(({ tool, read }) => explain(plugin, tool, read));
  },
};

function inputReads({ handler }: Member): Read[] {
  return (
    handler?.trace.reads.filter(
      ({ path }) => path[0] === 'input' && path.length === 2 && path[1] !== '*' && !(path[1]! in Object.prototype),
    ) ?? []
  );
}

function mayBeGiven(tool: Member, name: string): boolean {
  const [schema, properties] = [schemaOf(tool), propertiesOf(tool)];
  const extra = valueOf(schema, 'additionalProperties');
  const allowsOthers =
    (extra && (extra.kind !== 'known' || extra.value === true)) ||
    ['anyOf', 'oneOf', 'allOf', 'patternProperties', '$ref'].some((key) => schema?.fields.has(key));
  if (!properties || properties.open || allowsOthers || properties.fields.has(name)) return true;
  return SEARCH_INPUTS.includes(name) && searchUse(tool) === 'called';
}

function explain(plugin: Plugin, tool: Member, read: Read): Problem {
  const name = read.path[1]!;
  const properties = propertiesOf(tool)!;
  const unread = [...properties.fields.keys()].filter((key) => !inputReads(tool).some(({ path }) => path[1] === key));
  const meant = closest(name, properties.fields.keys()) ?? (unread.includes('query') ? 'query' : undefined);
  return {
    severity: 'warning',
    at: read.keyAt,
    message: `The schema of ${labelOf(tool)} has no ${quote(name)}, so this is always undefined.${didYouMean(meant)}`,
    related: callsLeadingTo(read.chain),
    fixes: () => [
      meant ? suggestion(`Read ${quote(meant)}`, changeKey(plugin, read, meant)) : undefined,
      suggestion(
        `Add ${quote(name)} to the schema`,
        addProperty(
          plugin,
          properties,
          name,
          `{ type: '${/^(?:limit|page|offset|count)$/.test(name) ? 'number' : 'string'}' }`,
        ),
      ),
    ],
  };
}
