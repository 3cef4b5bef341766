import assert from 'node:assert/strict';
import { type Editor, eventually, showsText, useEditor } from '../editor/harness';
import { artifacts, ECHO, pluginAt, WORK_ITEM } from '../turn/plugins';
import { PRESENT, StandIn } from '../why/stand-in';

const LONG = `return 'x'.repeat(2500);`;
const CHAT = '<img src=x> [a](command:b) late refunds';

describe('a turn and its explanation in the editor', () => {
  let editor: Editor;
  const murph = new StandIn();
  const files = {
    ...pluginAt('acme', { source: artifacts('Export fails'), tool: LONG, toolExtra: WORK_ITEM }),
    ...pluginAt('jira', { source: 'await new Promise(() => {});', tool: LONG }),
    ...pluginAt('twin', { tool: ECHO, envKey: 'ACME_KEY' }),
    ...pluginAt('wiki', { tool: ECHO }),
  };
  const options = { trusted: true, files, settings: {} };
  before(async () => (options.settings = { 'murph.url': (await murph.start()).url }));
  useEditor(options, (opened) => (editor = opened));
  after(() => murph.stop());

  /** The page with this title, since two panels are open at once. */
  async function pageOf(title: string) {
    let found;
    await eventually(async () => {
      const frames = editor.page.frames();
      const counts = await Promise.all(frames.map((frame) => frame.locator('h1', { hasText: title }).count()));
      assert.ok((found = frames[counts.indexOf(1)]));
    });
    return found as ReturnType<Editor['page']['mainFrame']>;
  }
  const part = (name: string) => editor.panel.getByRole('region', { name, exact: true });
  async function giveKey(name: string, value: string) {
    await editor.page.locator('.quick-input-title', { hasText: name }).waitFor();
    await editor.page.locator('.quick-input-widget input[type=password]').fill(value);
    await editor.page.keyboard.press('Enter');
  }

  it('tells the story of the plugin alone, with the exact text one click away', async () => {
    await editor.openFile('acme/connector.mjs');
    await editor.run('Murph: Run Tool or Context Source');
    await editor.panel.getByLabel('Thread message').fill('Why does export fail?');
    await editor.panel.getByLabel("The model's wording").fill('the failing export');
    await editor.page.keyboard.press('Enter');
    await giveKey('ACME_KEY for acme', 'first-sample-key');
    await showsText(part('Sources asked'), /acme\.thread 1 artifact in \d+ ms Export fails/);
    await showsText(part('Tools searched'), /acme\.search answered in \d+ ms failing export ← the question's words/);
    await editor.panel.getByText('Search results: 2,6').click();
    await showsText(
      editor.panel.getByLabel('Exact text of the search results'),
      /^\{"requestFocus":"the failing export"/,
    );
  });

  it("takes in the workspace's other plugins, but not one that would get this one's key", async () => {
    await editor.panel.getByLabel("With the workspace's other plugins").check();
    await editor.panel.getByRole('button', { name: 'Run', exact: true }).click();
    await giveKey('JIRA_KEY for jira', '');
    await giveKey('ACME_KEY for twin', 'second-sample-key');
    await giveKey('WIKI_KEY for wiki', '');
    await showsText(part('Sources asked'), /acme\.thread finished in \d+ ms jira\.thread running/);
    await showsText(part('Sources asked'), /jira\.thread given up after 3,000 ms/);
    await showsText(
      part('What the model reads'),
      /cut at 4,000 .*jira\.search 2,578 characters, cut short .*wiki\.search .*cut out/,
    );
    await showsText(part('Tools searched'), /Export fails ← the title of an artifact from acme\.thread/);
    await showsText(part('Outcome'), /twin took no part, because another plugin has another value for ACME_KEY/);
    await editor.panel.getByLabel("With the workspace's other plugins").uncheck();
  });

  it("explains Murph's replies as text, runs one again with a click, and does not remember it", async () => {
    await editor.run('View: Close All Editors');
    await editor.openFile('acme/connector.mjs');
    murph.turns = [
      {
        ...PRESENT,
        message: CHAT,
        focus: 'late refunds',
        calls: [{ name: 'acme.search', query: 'late refunds', error: '503' }],
      },
    ];
    await editor.run('Murph: Explain Recent Replies');
    const replies = await pageOf('acme in recent replies');
    await showsText(replies.locator('blockquote'), CHAT);
    await showsText(
      replies.locator('.reply'),
      /^not used .*ran and gave nothing.*called with "late refunds" and failed: 503/,
    );

    await replies.getByRole('button', { name: 'Run again here' }).click();
    const run = await pageOf('Run acme');
    await showsText(run.locator('.query q'), 'late refunds');
    assert.equal(await run.getByLabel('Thread message').inputValue(), CHAT);
    assert.deepEqual(
      murph.arrivals.filter((line) => !line.startsWith('GET ')),
      [],
    );

    await editor.run('View: Close All Editors');
    await editor.openFile('acme/connector.mjs');
    await editor.run('Murph: Run Tool or Context Source');
    assert.equal(await editor.panel.getByLabel('Thread message').inputValue(), 'Why does export fail?');
    assert.equal(await editor.panel.getByLabel("The model's wording").inputValue(), 'the failing export');
  });

  it('says so when Murph has nothing on record, or is down', async () => {
    await editor.run('View: Close All Editors');
    await editor.openFile('acme/connector.mjs');
    murph.turns = [];
    await editor.run('Murph: Explain Recent Replies');
    await showsText(part('Replies'), /Murph has no turn on record/);
    murph.stop();
    await editor.panel.getByRole('button', { name: 'Refresh' }).click();
    await showsText(editor.panel.getByRole('alert'), /^Murph is not running at http:\/\/127\.0\.0\.1/);
  });
});
