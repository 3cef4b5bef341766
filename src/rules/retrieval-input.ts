import { fieldsOf, knownString, type Snapshot, valueOf } from '../evaluate';
import { addProperty, removeListed, replaceString, setCode } from '../fixes/code';
import { type Fix, suggestion } from '../fixes/fix';
import { renameInput, toolsSharing } from '../fixes/inputs';
import { labelOf } from '../fixes/members';
import { explainObstacle } from '../murph/selection';
import type { Member, Plugin } from '../plugin/model';
import { propertiesOf, schemaOf, searchUse } from '../plugin/usage';
import { SEARCH_SCHEMA } from '../templates/members';
import { quote } from '../text/words';
import { hidesProperties, isValidator } from './input-schema';
import { keyAt } from './support/judge';
import type { Problem, Rule } from './rule';
import { isMisspelt } from './support/shapes/check-shape';
import { TOOL_SHAPE } from './support/shapes/descriptors';
import { doesWithout } from './support/unpassed-inputs';

export const retrievalInput: Rule = {
  id: 'retrieval-input',
  bearsOn: 'used',
  summary: 'A retrieval-eligible tool needs a `query` property, and may require nothing else.',
  *check(plugin) {
    for (const tool of plugin.connectors.flatMap((connector) => connector.tools)) {
      const use = searchUse(tool);
      if (use === 'called') yield* checkQueryType(tool);
      if (use === 'unknown' && plugin.isWhole) yield* explainUnknown(tool);
      if (
        typeof use === 'string' ||
        use.kind === 'not-eligible' ||
        hidesProperties(tool) ||
        isMisspelt('inputSchema', tool.object, TOOL_SHAPE)
      )
        continue;
      const remedy =
        use.kind === 'requires-more'
          ? 'Require only "query", and have the code do without the rest.'
          : 'Take the words to search for as "query".';
      const message = `Murph never calls ${labelOf(tool)}, because ${explainObstacle(use)}. ${remedy}`;
      const schemaAt = keyAt(tool.object, 'inputSchema', keyAt(tool.object, 'retrievalEligible', tool.nameAt));
      if (use.kind !== 'requires-more') {
        yield {
          severity: 'warning',
          at: keyAt(propertiesOf(tool), queryLike(tool) ?? '', schemaAt),
          message,
          fixes: () => [addQuery(plugin, tool)],
        };
        continue;
      }
      const required = valueOf(schemaOf(tool), 'required');
      const extra =
        required?.kind === 'list'
          ? required.items.filter((item) => use.names.includes(knownString(item.value) ?? ''))
          : [];
      // A required name that is not declared is a mistake in the schema, and is reported as that.
      const declared = extra.filter((item) => propertiesOf(tool)?.fields.has(knownString(item.value)!));
      for (const { value } of declared) {
        yield {
          severity: 'warning',
          at: value.at ?? schemaAt,
          message,
          fixes: () => [stopRequiring(plugin, tool, value)],
        };
      }
    }
  },
};

/** Not while the code needs the input, which Murph would then call it without. */
function stopRequiring(plugin: Plugin, tool: Member, value: Snapshot): Fix | undefined {
  const name = knownString(value)!;
  const isSpare = toolsSharing(plugin, tool, name).every((each) => doesWithout(plugin, each, name));
  return isSpare ? suggestion(`Do not require ${quote(name)}`, removeListed(plugin, value)) : undefined;
}

/** A validator in place of a schema is a mistake, which `input-schema` reports. */
function* explainUnknown(tool: Member): Iterable<Problem> {
  const schema = valueOf(tool.object, 'inputSchema');
  const isEligible = valueOf(tool.object, 'retrievalEligible')?.kind === 'known';
  if (!schema || !isEligible || isValidator(schema)) return;
  const cause =
    schema.kind === 'reference'
      ? `the package ${quote(schema.module)} builds its inputSchema`
      : 'part of its inputSchema is not known';
  yield {
    rule: 'unverified',
    severity: 'info',
    at: keyAt(tool.object, 'inputSchema', tool.nameAt),
    message: `Could not tell whether Murph calls ${labelOf(tool)}, because ${cause}. It must have "query" and require nothing else. A run of the tool settles it.`,
  };
}

function* checkQueryType(tool: Member): Iterable<Problem> {
  const type = valueOf(fieldsOf(valueOf(propertiesOf(tool), 'query')), 'type');
  if (!['array', 'object', 'number', 'integer', 'boolean'].includes(knownString(type) ?? '')) return;
  yield {
    severity: 'warning',
    at: type!.at ?? tool.nameAt,
    message: `"query" is declared as ${quote(knownString(type)!)}, but Murph always passes a string, whatever the schema says.`,
    fixes: () => [suggestion('Change to "string"', replaceString(type, 'string'))],
  };
}

function queryLike(tool: Member): string | undefined {
  return [...(propertiesOf(tool)?.fields.keys() ?? [])].find((key) =>
    /^(?:q|text|term|search|keywords?|question|search_?(?:term|text|query)|query.+)$/i.test(key),
  );
}

function addQuery(plugin: Plugin, tool: Member): Fix | undefined {
  const [schema, properties, old] = [schemaOf(tool), propertiesOf(tool), queryLike(tool)];
  if (old) return suggestion(`Rename the input ${quote(old)} to "query"`, renameInput(plugin, tool, old, 'query'));
  if (properties)
    return suggestion('Add a "query" property', addProperty(plugin, properties, 'query', "{ type: 'string' }"));
  if (schema)
    return suggestion(
      'Add a "query" property',
      addProperty(plugin, schema, 'properties', "{ query: { type: 'string' } }"),
    );
  return suggestion(
    'Add an input schema',
    setCode(plugin, tool.object, 'inputSchema', SEARCH_SCHEMA.replace(/^inputSchema: /, ''), [
      'sideEffectClass',
      'retrievalEligible',
      'retrieval',
    ]),
  );
}
