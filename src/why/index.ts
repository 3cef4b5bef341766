// The entry of the bundle that explains Murph's replies. Import it only with `import()`, so that checking never pays for it.
export { checkSaved } from '../check/saved';
export { ApiFailure, isUsableUrl, localMurphUrl, URL_RULE } from '../install/api';
export { variablesOf } from '../run/variables';
export { explain, type Explained } from './explain';
