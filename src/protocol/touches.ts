/** The kinds of thing that a plugin touches, in the order in which they are listed, each with its heading. */
export const TOUCH_KINDS = {
  hosts: 'Hosts',
  variables: 'Variables',
  files: 'Files',
  commands: 'Commands',
  packages: 'Packages',
  unknown: 'Cannot be told',
} as const;

export type TouchKind = keyof typeof TOUCH_KINDS;
