import type { Format } from './format';

export const json: Format = function* (results) {
  yield '{\n  "plugins": [';
  for (const [index, { root, id, loads, cards, findings }] of results.entries()) {
    const plugin = `\n${JSON.stringify({ root, id, loads, cards, findings }, null, 2)}`;
    yield (index > 0 ? ',' : '') + plugin.replaceAll('\n', '\n    ');
  }
  yield '\n  ]\n}\n';
};
