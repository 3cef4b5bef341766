import Ajv, { type ErrorObject } from 'ajv';
import { report } from './events';

const MAX_LISTED = 5;

/** What is wrong with an input by the tool's real schema, or nothing. */
export function inputFault(schema: unknown, input: unknown): string | undefined {
  if (schema == null) return undefined;
  // Murph reads no `$schema` and no `format`, so neither may stand in the way of a trial.
  const ajv = new Ajv({ allErrors: true, strict: false, validateFormats: false, validateSchema: false, meta: false });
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
  if (keyword === 'enum') return `${subject} must be one of ${JSON.stringify(params.allowedValues)}`;
  return `${subject} ${message}`;
}
