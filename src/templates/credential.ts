import { type AuthType, CREDENTIAL_KINDS } from '../murph/connector';
import { CREDENTIALS_FILE, DEFAULT_HOME_FOLDER } from '../murph/layout';
import { envRead, jsString, type Typed, UNTYPED } from './literals';

const WORDING: Record<AuthType, { suffix: string; label: string }> = {
  api_key: { suffix: 'API_KEY', label: 'API key' },
  oauth: { suffix: 'ACCESS_TOKEN', label: 'Access token' },
  path: { suffix: 'PATH', label: 'Folder' },
};

/** `my-crm` and `API_KEY` give `MY_CRM_API_KEY`: a name that a shell can set. */
export function variableFor(id: string, suffix: string): string {
  return `${id.toUpperCase().replace(/\W+/g, '_')}_${suffix}`.replace(/^\d/, '_$&');
}

export function envKeyFor(id: string, authType: AuthType): string {
  return variableFor(id, WORDING[authType].suffix);
}

export function labelFor(authType: AuthType): string {
  return WORDING[authType].label;
}

export interface CredentialOptions {
  readonly id: string;
  readonly authType: AuthType;
  /** By default, one made from the id. */
  readonly envKey?: string;
}

/** The `credential: { … }` property, indented by two spaces a level, without a comma after it. */
export function credentialBlock({ id, authType, envKey = envKeyFor(id, authType) }: CredentialOptions): string {
  return `credential: {
  authType: '${authType}',
  credentialKind: '${CREDENTIAL_KINDS[authType]}',
  envKey: ${jsString(envKey)},
  credentialLabel: '${labelFor(authType)}',
}`;
}

/** The block for a new connector. Connect does harm for a path, so there its dialog tells operators what to do instead. */
export function newCredentialBlock(options: CredentialOptions): string {
  const { id, authType, envKey = envKeyFor(id, authType) } = options;
  if (authType !== 'path') return credentialBlock(options);
  return `credential: {
  authType: '${authType}',
  // murph-kit-ignore path-credential: the label tells operators to use the variable, not Connect
  credentialKind: '${CREDENTIAL_KINDS[authType]}',
  envKey: ${jsString(envKey)},
  credentialLabel: ${jsString(`Do not connect here. Set ${envKey} to the folder.`)},
}`;
}

export interface ReaderOptions extends CredentialOptions {
  /** Turns each top-level name that the reader wants into one that the module does not use yet. */
  readonly freeName?: (wanted: string) => string;
  readonly commonJs?: boolean;
  /** For a reader that may land in any connector, whose kind of credential is not known. */
  readonly anyKind?: boolean;
  readonly typed?: Typed;
}

export interface CredentialReader {
  /** The function's name. It takes nothing, and gives the credential or `undefined`. */
  readonly name: string;
  /** Whole statements, one a line. */
  readonly imports: readonly string[];
  /** The function's declaration with its comment, without a final line break. */
  readonly code: string;
}

/** A function that prefers the key stored by Connect to the variable, as Murph does for its built-ins. */
export function credentialReader(options: ReaderOptions): CredentialReader {
  const {
    id,
    authType,
    envKey = envKeyFor(id, authType),
    freeName = (wanted) => wanted,
    commonJs,
    typed = UNTYPED,
  } = options;
  const name = freeName('readCredential');
  const fromVariable = `return ${envRead(envKey)}?.trim() || undefined;`;
  if (authType === 'path') {
    const code = `/** Murph 0.4.0 cannot store a path typed into Connect, so only the variable works. */
function ${name}() {
  ${fromVariable}
}`;
    return { name, imports: [], code };
  }

  const imports: string[] = [];
  const use = (member: string, module: string): string => {
    const local = freeName(member);
    const binding = local === member ? member : `${member}${commonJs ? ':' : ' as'} ${local}`;
    imports.push(commonJs ? `const { ${binding} } = require('${module}');` : `import { ${binding} } from '${module}';`);
    return local;
  };
  const [read, homedir, join] = [use('readFileSync', 'node:fs'), use('homedir', 'node:os'), use('join', 'node:path')];
  const matches = options.anyKind
    ? `({ provider }) => provider === ${jsString(id)}`
    : `({ provider, key }) => provider === ${jsString(id)} && key === '${CREDENTIAL_KINDS[authType]}'`;
  const code = `/** The key typed into Connect, which Murph stores but does not pass on, or else the variable. */
function ${name}() {
  const home = process.env.MURPH_HOME || ${join}(${homedir}(), '${DEFAULT_HOME_FOLDER}');
  const file = process.env.MURPH_CREDENTIALS_PATH || ${join}(home, '${CREDENTIALS_FILE}');
  try {
    const { credentials }${typed(': StoredCredentials')} = JSON.parse(${read}(file, 'utf8'));
    const stored = credentials.find(${matches});
    if (stored?.value) return stored.value;
  } catch {
    // Nothing is stored yet.
  }
  ${fromVariable}
}`;
  return { name, imports, code };
}
