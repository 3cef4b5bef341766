import assert from 'node:assert/strict';
import { win32 } from 'node:path';
import { Workspace } from '../../src/check/workspace';
import { fromNative, toNative } from '../../src/files/native-path';
import { findPlugins } from '../../src/plugin/discover';
import { pathOf, uriOf } from '../../src/server/places';
import { REAL_PLUGINS } from '../support/connectors';
import { check, filesAt } from '../support/plugin';

const PLACES = [
  ['c:\\Users\\Zoë\\my work #1', '/c:/Users/Zoë/my work #1', 'file:///c%3A/Users/Zo%C3%AB/my%20work%20%231'],
  ['\\\\nas\\team\\plugins', '/unc:/nas/team/plugins', 'file://nas/team/plugins'],
];

describe('on Windows', () => {
  for (const [native, core, uri] of PLACES) {
    it(`${native} keeps its name as a path and as a URI`, () => {
      assert.deepEqual([fromNative(native, win32), toNative(core, win32)], [core, native]);
      assert.deepEqual([pathOf(uri), uriOf(core)], [core, uri]);
    });

    it(`plugins in ${native} are found, and get the findings that they get elsewhere`, () => {
      const summary = ({ loads, findings }) => [loads, ...findings.map(({ message }) => message)];
      for (const plugin of REAL_PLUGINS) {
        const files = filesAt(plugin, `${core}/acme`);
        const roots = findPlugins(files, core, '/c:/Users/Zoë/.murph');
        assert.deepEqual(roots, [`${core}/acme`]);
        assert.deepEqual(summary(new Workspace(files).check(roots[0])), summary(check(plugin)));
      }
    });
  }

  it('a drive has one name, however it is spelt', () => {
    const names = [
      fromNative('C:/work/', win32),
      fromNative('c:\\work\\x\\..', win32),
      pathOf('file:///C:/work/'),
      pathOf('file:///c%3A/work'),
    ];
    assert.deepEqual(new Set(names), new Set(['/c:/work']));
    assert.equal(toNative(fromNative('D:\\', win32), win32), 'd:\\');
  });
});
