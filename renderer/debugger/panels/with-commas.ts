export const withCommas = (count: number) => count.toLocaleString('en');
