import Ajv, { type ErrorObject } from 'ajv';
import Ajv04 from 'ajv-draft-04';
import Ajv2019 from 'ajv/dist/2019';
import Ajv2020 from 'ajv/dist/2020';
import { report } from './events';

const MAX_LISTED = 5;

/** Drafts differ on what `items`, `exclusiveMinimum` and others mean. Ajv's own class is for drafts 6 and 7. */
const DRAFTS = [
  ['draft-04', Ajv04],
  ['draft/2019-09', Ajv2019],
  ['draft/2020-12', Ajv2020],
] as const;

/** What is wrong with an input by the tool's real schema, or nothing. */
export function inputFault(schema: unknown, input: unknown): string | undefined {
  if (schema == null) return undefined;
  const named = String((schema as { $schema?: unknown }).$schema);
  const Validator = DRAFTS.find(([draft]) => named.includes(draft))?.[1] ?? Ajv;
  // Murph checks neither the schema nor a `format`, so neither may stand in the way of a trial.
  const ajv = new Validator({
    allErrors: true,
    strict: false,
    validateFormats: false,
    validateSchema: false,
    meta: false,
  });
  try {
    const validate = ajv.compile({ ...schema, $async: false });
    return validate(input) ? undefined : validate.errors!.slice(0, MAX_LISTED).map(explain).join('; ');
  } catch (error) {
    const message = `The input was not checked, because inputSchema is not a valid JSON Schema: ${(error as Error).message}`;
    report({ kind: 'remark', severity: 'warning', message });
    return undefined;
  }
}

function explain({ instancePath, keyword, message, params }: ErrorObject): string {
  const subject = `input${instancePath.replaceAll('/', '.')}`;
  if (keyword === 'required') return `${subject}.${params.missingProperty} is required`;
  if (keyword === 'additionalProperties') return `${subject}.${params.additionalProperty} is not in the schema`;
  if (keyword === 'unevaluatedProperties') return `${subject}.${params.unevaluatedProperty} is not in the schema`;
  if (keyword === 'enum') return `${subject} must be one of ${JSON.stringify(params.allowedValues)}`;
  return `${subject} ${message}`;
}
