import { withoutControls } from '../xml.ts';

/** Functions since Excel 2010. A file must name them with a prefix, or Excel shows #NAME?. */
const newer = new Set(
  `ACOT ACOTH ARABIC ARRAYTOTEXT BASE BITAND BITLSHIFT BITOR BITRSHIFT BITXOR CHOOSECOLS CHOOSEROWS COMBINA CONCAT COT COTH CSC CSCH
  DAYS DECIMAL DROP ENCODEURL EXPAND FILTERXML FORMULATEXT GAMMA GAUSS HSTACK IFNA IFS IMAGE IMCOSH IMCOT IMCSC IMCSCH IMSEC IMSECH
  IMSINH IMTAN ISFORMULA ISOWEEKNUM MAXIFS MINIFS MUNIT NUMBERVALUE PDURATION PERMUTATIONA PHI RANDARRAY REGEXEXTRACT REGEXREPLACE
  REGEXTEST RRI SEC SECH SEQUENCE SHEET SHEETS SORTBY SWITCH TAKE TEXTAFTER TEXTBEFORE TEXTJOIN TEXTSPLIT TOCOL TOROW UNICHAR
  UNICODE UNIQUE VALUETOTEXT VSTACK WEBSERVICE WRAPCOLS WRAPROWS XLOOKUP XMATCH XOR`.split(/\s+/),
);
/** Of the names with a dot, only these have none. */
const dottedAndOld = ['ERROR.TYPE', 'NETWORKDAYS.INTL', 'WORKDAY.INTL', 'ISO.CEILING'];

/** A formula as a person types it, in the form that a file holds. */
export function storedFormula(typed: string): string {
  const formula = withoutControls(typed).trim().replace(/^=/, '');
  return formula.replace(/"[^"]*"|'[^']*'|[\w.]+(?=\()/g, (piece) => {
    const name = piece.toUpperCase();
    if (/^["'_]/.test(name)) return piece;
    if (name === 'LET' || name === 'LAMBDA') throw new Error(`${name} cannot be saved. Put its steps in cells of their own.`);
    if (name === 'FILTER' || name === 'SORT') return `_xlfn._xlws.${name}`;
    return newer.has(name) || (name.includes('.') && !dottedAndOld.includes(name)) ? `_xlfn.${name}` : name;
  });
}

export const typedFormula = (stored: string): string => `=${stored.replace(/_xl(fn|ws|pm)\./g, '')}`;

const range = String.raw`(?:[^\s(),=<>*/+^&-]+!)?\$?[A-Z]{1,3}\$?\d*:\$?[A-Z]{1,3}\$?\d*`;
const takesOneValue = 'IF|IFERROR|ABS|ROUND|INT|MOD|LEN|LEFT|RIGHT|MID|TRIM|VALUE|TEXT|YEAR|MONTH|DAY|WEEKDAY|IS[A-Z]+';
const rangeAsValue = new RegExp(String.raw`${range}\s*[-+*/^&=<>]|[-+*/^&=<>]\s*\(*${range}|\b(${takesOneValue})\(\s*${range}`, 'i');

/** Whether it works on a range cell by cell, as MAX(A1:A9*B1:B9) does. Unless the file says so, Excel takes only the cell in the same row. */
export function isArrayFormula(formula: string): boolean {
  return rangeAsValue.test(formula.replace(/"[^"]*"|'[^']*'/g, 'x'));
}
