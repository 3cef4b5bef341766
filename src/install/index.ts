// The entry of the bundle that installs and packs plugins. Import it only with `import()`, so that checking never pays for it.
export { holdersIn } from '../plugin/neighbours';
export { isUsableUrl, localMurphUrl, URL_RULE } from './api';
export { install, isInstalled } from './install';
export { ARCHIVE_RULE, archiveNameFor, isArchiveName, pack } from './pack';
