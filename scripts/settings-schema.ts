// The JSON Schema of `.murph-kit.json`, made from the rules themselves.
import { LEVELS } from '../src/plugin/settings';
import { VARIABLE_KINDS } from '../src/plugin/variable-names';
import { RULES } from '../src/rules';

export const SETTINGS_SCHEMA = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'Murph Connector Kit settings',
  type: 'object',
  allowComments: true,
  allowTrailingCommas: true,
  properties: {
    $schema: { type: 'string' },
    node: {
      type: ['string', 'integer'],
      pattern: '^v?\\d+(\\.(\\d+|x)){0,2}$',
      examples: ['22.13', '24'],
      description: 'The Node that your Murph runs on. Without it, code must work on every Node from 22.13 to 24.',
    },
    rules: {
      type: 'object',
      description:
        "The severity of each rule's findings, in the editor and the CLI alike. It does not change Murph's verdict.",
      properties: Object.fromEntries(
        RULES.map(({ id, summary }) => [id, { enum: LEVELS, markdownDescription: summary }]),
      ),
      additionalProperties: false,
    },
    variables: {
      type: 'object',
      description:
        'Whether an environment variable is a secret, which is masked and never recorded, or a plain setting. Needed only where its name misleads or does not say.',
      additionalProperties: { enum: VARIABLE_KINDS },
    },
  },
  additionalProperties: false,
};
