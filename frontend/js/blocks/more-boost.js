export const MORE = {};
