import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { fromNative, toNative } from '../../files/native-path';
import { join } from '../../files/paths';
import { saveTexts } from '../../files/save';
import { AGENT } from '../../murph/layout';
import { localMurphHome } from '../../plugin/local-home';
import { AGENT_SKILL_NAME, agentSkill } from '../../templates/agent-skill';
import { EXIT, type ExitCode, Unable } from '../failure';
import { printable } from '../terminal';

export function skill({ into }: { readonly into?: string }): ExitCode {
  const path = join(into === undefined ? murphAgentSkills() : fromNative(into), AGENT_SKILL_NAME, AGENT.skillFile);
  const file = toNative(path);
  const wanted = withChecksum(agentSkill());
  // Git may have checked it out with CRLF, which is no edit.
  const found = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').replace(/^\uFEFF|\r(?=\n)/g, '') : undefined;
  if (found !== undefined && !isAsWritten(found))
    throw new Unable(`${file} has been edited, so it was left as it is. To get the kit's text, move it away first.`);

  if (found !== wanted) saveTexts(new Map([[path, wanted]]));
  const done = found === undefined ? 'Wrote' : found === wanted ? 'Up to date:' : 'Updated';
  const agent = into === undefined ? 'Murph Agent' : 'An agent that reads this folder';
  process.stdout.write(
    `${done} ${printable(file)}\n${agent} finds it at its next start, and needs murph-kit on its path.\n`,
  );
  return EXIT.fine;
}

function murphAgentSkills(): string {
  const chosen = process.env[AGENT.folderVariable];
  return join(chosen ? fromNative(chosen) : join(localMurphHome(), AGENT.folderInHome), AGENT.skillsFolder);
}

/** The last line tells a copy that an earlier version of the kit wrote from one that somebody has edited. */
function withChecksum(text: string): string {
  const checksum = createHash('sha256').update(text).digest('hex').slice(0, 16);
  return `${text}\n<!-- murph-kit skill ${checksum} -->\n`;
}

function isAsWritten(copy: string): boolean {
  return copy === withChecksum(copy.slice(0, copy.lastIndexOf('\n<!--')));
}
