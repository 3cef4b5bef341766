import assert from 'node:assert/strict';
import { installNotice } from '../../src/extension/commands/install-notice';
import type { InstallRecord } from '../../src/protocol/install';
import { error, info, warning } from '../../src/protocol/remark';

const PLACED = info('Installed in /home/ada/.murph/plugins/context/acme.');
const noticeOf = (record: Partial<InstallRecord>) =>
  installNotice('acme', {
    files: 'installed',
    cards: [],
    needsRestart: [],
    remarks: [PLACED],
    ...record,
  } as InstallRecord);

describe("an install's notification starts with what to do", () => {
  it('when Murph has loaded the plugin', () => {
    assert.equal(noticeOf({ murph: 'loaded' }), 'Try acme in chat. Murph loaded it.');
    const cards = [{ provider: 'acme', status: 'disconnected' }];
    assert.equal(noticeOf({ murph: 'loaded', cards }), "Connect acme on Murph's admin page. Murph loaded it.");
  });

  it('when a helper needs a restart', () => {
    const remarks = [PLACED, warning('A reload does not import api.mjs again.')];
    assert.match(
      noticeOf({ murph: 'loaded', needsRestart: ['api.mjs'], remarks }),
      /^Restart Murph\. .* api\.mjs again\.$/,
    );
  });

  it('when Murph is down', () => {
    const remarks = [PLACED, error('Murph is not running.')];
    assert.equal(noticeOf({ murph: 'down', remarks }), 'Start Murph. acme is in the Murph home. Murph is not running.');
  });
});
