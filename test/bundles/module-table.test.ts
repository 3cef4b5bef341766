import assert from 'node:assert/strict';
import { touchesOf } from '../../src/plugin/effects';
import { pluginWith } from '../support/parts';
import { check } from '../support/plugin';

/** A module that cannot be evaluated, with a way out and the length of a library. */
const LIBRARY = `(module, exports, load) => {
  const https = load(3);
  module.exports = eval('${'0,'.repeat(4000)} https');
}`;

/** The shape that webpack and ncc give a bundle, around the author's module 2. */
function bundleWith(own: string, key = '2') {
  const module = `import { createRequire } from 'node:module';
    var __webpack_modules__ = {
      1: ${LIBRARY},
      2: (module, exports, load) => { ${own} },
      3: (module) => { module.exports = createRequire(import.meta.url)('https'); },
    };
    var cache = {};
    function __webpack_require__(id) {
      if (cache[id]) return cache[id].exports;
      var module = (cache[id] = { exports: {} });
      __webpack_modules__[id](module, module.exports, __webpack_require__);
      return module.exports;
    }
    __webpack_require__.o = (object, name) => Object.hasOwn(object, name);
    var api = __webpack_require__(${key});`;
  return check(pluginWith({ module, tool: 'execute: () => api.tidy(),' }));
}

describe("webpack's table of modules", () => {
  it("has the author's modules followed, and a library's judged by name", () => {
    const { loads, plugin } = bundleWith('const desk = { ...load(1) }; exports.tidy = () => desk.tickets.remove(7);');
    const { line } = touchesOf(plugin, plugin.connectors[0].tools[0]);
    assert.deepEqual([loads, line], ['yes', 'Writes: bundled-client tickets.remove']);
  });

  it("is refused for what the author's module throws", () => {
    assert.equal(bundleWith('load(1); exports.settings.retries = 1;').loads, 'no');
  });

  it('is not refused for a module whose key is worked out', () => {
    const { loads, reasons } = bundleWith('', '1 + 1');
    assert.equal(loads, 'unknown');
    assert.match(reasons[0].message, /whose key is worked out as it runs/);
  });
});
