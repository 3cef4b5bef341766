import type { Remark } from './run';

export const error = (message: string): Remark => ({ severity: 'error', message });
export const warning = (message: string): Remark => ({ severity: 'warning', message });
export const info = (message: string): Remark => ({ severity: 'info', message });
