import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { text as textOf } from 'node:stream/consumers';
import { writeFiles } from '../editor/harness/files';
import { LOADED, StandIn } from '../why/stand-in';
import { bundle, murphKit, useScratch } from './harness';

const SKILL = 'skills/murph-kit/SKILL.md';

describe('murph-kit skill', () => {
  const at = useScratch();
  const install = () => murphKit(at(), ['skill', '--into', 'skills']);
  const read = (path = SKILL) => fs.readFileSync(at(path), 'utf8');

  it('goes where Murph Agent looks, with the header that an Agent Skill needs', () => {
    const { status, stdout } = murphKit(at(), ['skill'], { MURPH_AGENT_DIR: undefined });
    assert.deepEqual([status, stdout.split('\n')[0]], [0, `Wrote ${at('home/pi-agent', SKILL)}`]);
    // A colon or a hash would make the description invalid as plain YAML.
    assert.match(read(`home/pi-agent/${SKILL}`), /^---\nname: murph-kit\ndescription: [^:#\n]{1,1024}\n---\n/);

    murphKit(at(), ['skill'], { MURPH_AGENT_DIR: at('agent') });
    assert.equal(read(`agent/${SKILL}`), read(`home/pi-agent/${SKILL}`));
  });

  it('leaves a current copy alone, also with CRLF', () => {
    install();
    const checkedOut = read().replaceAll('\n', '\r\n');
    fs.writeFileSync(at(SKILL), checkedOut);
    assert.match(install().stdout, /^Up to date/);
    assert.equal(read(), checkedOut);
  });

  it('updates a copy from an earlier version', () => {
    const checksum = createHash('sha256').update('Earlier.\n').digest('hex').slice(0, 16);
    writeFiles(at(), { [SKILL]: `Earlier.\n\n<!-- murph-kit skill ${checksum} -->\n` });
    assert.match(install().stdout, /^Updated/);
    assert.match(read(), /## The loop/);
  });

  it('never overwrites an edited copy, or a skill of that name by someone else', () => {
    install();
    for (const edited of [read().replace('The loop', 'Our loop'), `${read()}Use our proxy.\n`, 'Mine.', '']) {
      fs.writeFileSync(at(SKILL), edited);
      const { status, stderr } = install();
      assert.deepEqual([status, read()], [2, edited]);
      assert.match(stderr, /has been edited/);
    }
  });

  it('says so when the folder cannot be made', () => {
    fs.writeFileSync(at('skills'), 'A file.');
    const { status, stderr } = install();
    assert.deepEqual([status, read('skills')], [2, 'A file.']);
    assert.match(stderr, /^murph-kit: .*skills/);
  });

  it('teaches a loop whose commands work as written', async () => {
    install();
    const commands = /```sh\n([^`]*)\n```/.exec(read())[1].split('\n');
    const plugins = [{ ...LOADED, root: at('home/plugins/context/acme') }];
    const murph = await new StandIn().start();
    murph.overrides['/api/plugins/reload'] = [200, { ok: true, plugins }];
    // It stands in for the connector's service too.
    murph.overrides['/search'] = [200, { items: [{ id: '1', title: 'Order 4812', text: 'Shipped.' }] }];
    const { url } = murph;
    fs.mkdirSync(at('home'));
    const env = {
      ...process.env,
      ACME_API_KEY: 'sample-key-0123',
      ACME_BASE_URL: url,
      MURPH_URL: url,
      MURPH_HOME: at('home'),
    };
    try {
      for (const command of commands) {
        const words = command.replace(/ +#.*/, '').match(/'[^']*'|"[^"]*"|\S+/g);
        const args = words.slice(1).map((word) => word.replace(/^(['"])(.*)\1$/, '$2'));
        const child = spawn(process.execPath, [bundle('cli'), ...args], { cwd: at(), env });
        const [stdout, stderr, [status]] = await Promise.all([
          textOf(child.stdout),
          textOf(child.stderr),
          once(child, 'close'),
        ]);
        assert.equal(status, 0, `${command}\n${stdout}${stderr}`);
      }
    } finally {
      murph.stop();
    }
    assert.ok(fs.existsSync(at('acme/tests/search.murph.json')));
    assert.ok(fs.existsSync(at('home/plugins/context/acme/plugin.json')));
  }).timeout(60_000);
});
