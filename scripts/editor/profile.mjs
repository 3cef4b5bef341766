// A profile is a folder with an editor's settings and extensions, so that the user's own are left alone.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './programs.mjs';

const { name, version, contributes } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** Where `npm run package` leaves the extension. */
export const VSIX = join(ROOT, `${name}-${version}.vsix`);

/** No network, and nothing that pops up unasked. */
const QUIET = {
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'update.mode': 'none',
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

export function profileArguments(profile) {
  return [`--user-data-dir=${join(profile, 'data')}`, `--extensions-dir=${join(profile, 'extensions')}`];
}

export function writeSettings(profile, settings = {}) {
  // code-server counts as a remote, so it takes the settings that belong to a machine only from the second.
  for (const [name, values] of Object.entries({ User: { ...QUIET, ...settings }, Machine: machineOnly(settings) })) {
    const folder = join(profile, 'data', name);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'settings.json'), JSON.stringify(values, null, 2));
  }
}

function machineOnly(settings) {
  const { properties } = contributes.configuration;
  return Object.fromEntries(Object.entries(settings).filter(([key]) => properties[key]?.scope === 'machine'));
}
