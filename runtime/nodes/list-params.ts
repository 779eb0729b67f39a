// The parameters of the nodes that work on a list.

export const LIST = { type: 'key', access: 'read', accepts: ['list'] } as const;

/** The key that is given one of the list's items. */
export const INTO = { type: 'key', access: 'write', itemOf: 'list' } as const;
