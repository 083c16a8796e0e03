/** Words, connections and addresses that come with a password or a key. */
const MAY_HOLD_SECRET = new RegExp(
  [
    /passw(?:or)?d|\bpwd\b|secret|credential|token|(?:access|account|api|master|private)[_. -]?key|jaas|[?&]sig=/,
    /\b(?:s3|gcs|azure|mysql|postgresql|mongodb|redis|remote|jdbc|odbc|dblink|iceberg|deltalake|hudi|aes_)\w*\s*\(/,
    /\bmaterialized(?:mysql|postgresql)\b|\bjdbc:|:\/\/[^\s/@:]+:[^\s/@]+@/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

const STRING_OR_COMMENT =
  /(['"])(?:(?!\1)[^\\]|\\[^]|\1\1)*\1|(\$\w*\$)[^]*?\2|(?:--|\/\/|#(?![>-])).*|\/\*[^]*?\*\/|(`[^`]*`)/g;

/** A statement or expression fit for a catalog that many can read. If it may hold a secret, it loses every string and comment. */
export function withoutSecrets(sql: string): string {
  if (!MAY_HOLD_SECRET.test(sql)) return sql;
  // Dialects differ on whether a backslash escapes a quote, so nothing tells where such a string ends.
  if (/\\['"]/.test(sql)) return sql.replace(/(?:['"$#]|--|\/[/*])[^]*/, '…');
  return sql.replace(STRING_OR_COMMENT, (text, quote?: string, tag?: string, name?: string) => {
    const fence = quote ?? tag;
    return name ?? (fence === undefined ? '' : `${fence}***${fence}`);
  });
}
