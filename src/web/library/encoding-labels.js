// The encodings of the Encoding Standard, by their labels, and ICU's converters for them.
"use strict";

const isoLabels = (part) => `iso8859-${part} iso8859${part} iso_8859-${part}`;
const windowsLabels = (page) => `cp${page} x-cp${page}`;

// Each encoding's name, which is a label too, and its other labels.
const labels = {
  "utf-8": "unicode-1-1-utf-8 unicode11utf8 unicode20utf8 utf8 x-unicode20utf8",
  "utf-16be": "unicodefffe",
  "utf-16le": "csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff utf-16",
  "windows-1252": `${windowsLabels(1252)} ${isoLabels(1)} ansi_x3.4-1968 ascii cp819 csisolatin1
    ibm819 iso-8859-1 iso-ir-100 iso_8859-1:1987 l1 latin1 us-ascii`,
  ibm866: "866 cp866 csibm866",
  "iso-8859-2": `${isoLabels(2)} csisolatin2 iso-ir-101 iso_8859-2:1987 l2 latin2`,
  "iso-8859-3": `${isoLabels(3)} csisolatin3 iso-ir-109 iso_8859-3:1988 l3 latin3`,
  "iso-8859-4": `${isoLabels(4)} csisolatin4 iso-ir-110 iso_8859-4:1988 l4 latin4`,
  "iso-8859-5": `${isoLabels(5)} csisolatincyrillic cyrillic iso-ir-144 iso_8859-5:1988`,
  "iso-8859-6": `${isoLabels(6)} arabic asmo-708 csiso88596e csiso88596i csisolatinarabic ecma-114
    iso-8859-6-e iso-8859-6-i iso-ir-127 iso_8859-6:1987`,
  "iso-8859-7": `${isoLabels(7)} csisolatingreek ecma-118 elot_928 greek greek8 iso-ir-126
    iso_8859-7:1987 sun_eu_greek`,
  "iso-8859-8": `${isoLabels(8)} csiso88598e csisolatinhebrew hebrew iso-8859-8-e iso-ir-138
    iso_8859-8:1988 visual`,
  "iso-8859-8-i": "csiso88598i logical",
  "iso-8859-10": "csisolatin6 iso-ir-157 iso8859-10 iso885910 l6 latin6",
  "iso-8859-13": "iso8859-13 iso885913",
  "iso-8859-14": "iso8859-14 iso885914",
  "iso-8859-15": `${isoLabels(15)} csisolatin9 l9`,
  "koi8-r": "cskoi8r koi koi8 koi8_r",
  "koi8-u": "koi8-ru",
  macintosh: "csmacintosh mac x-mac-roman",
  "windows-874": "dos-874 iso-8859-11 iso8859-11 iso885911 tis-620",
  "windows-1250": windowsLabels(1250),
  "windows-1251": windowsLabels(1251),
  "windows-1253": windowsLabels(1253),
  "windows-1254": `${windowsLabels(1254)} ${isoLabels(9)} csisolatin5 iso-8859-9 iso-ir-148
    iso_8859-9:1989 l5 latin5`,
  "windows-1255": windowsLabels(1255),
  "windows-1256": windowsLabels(1256),
  "windows-1257": windowsLabels(1257),
  "windows-1258": windowsLabels(1258),
  "x-mac-cyrillic": "x-mac-ukrainian",
  gbk: "chinese csgb2312 csiso58gb231280 gb2312 gb_2312 gb_2312-80 iso-ir-58 x-gbk",
  gb18030: "gb18030",
  big5: "big5-hkscs cn-big5 csbig5 x-x-big5",
  "euc-jp": "cseucpkdfmtjapanese x-euc-jp",
  "iso-2022-jp": "csiso2022jp",
  shift_jis: "csshiftjis ms932 ms_kanji shift-jis sjis windows-31j x-sjis",
  "euc-kr": `cseuckr csksc56011987 iso-ir-149 korean ks_c_5601-1987 ks_c_5601-1989 ksc5601 ksc_5601
    windows-949`,
};

// Where ICU means a smaller set of characters by the standard's name.
const icuNames = { __proto__: null, gbk: "gb18030", big5: "big5-hkscs", "euc-kr": "windows-949" };

const names = new Map();
for (const [name, others] of Object.entries(labels)) {
  for (const label of [name, ...others.split(/\s+/)]) names.set(label, name);
}

// Undefined if there is none.
function findEncodingName(label) {
  return names.get(/^[\t\n\f\r ]*([!-~]+)[\t\n\f\r ]*$/.exec(label)?.[1].toLowerCase());
}

// IBM's tables for two encodings exchange three control characters, which the standard does not.
const exchanged = { "\x1c": "\x1a", "\x7f": "\x1c", "\x1a": "\x7f" };

function openConverter(name, isFatal) {
  const convert = native.openConverter(icuNames[name] ?? name, isFatal);
  // It has no state, and agrees with ASCII.
  if (name === "windows-1252") {
    const { Codec } = require("web/codecs");
    return (bytes, isLast) =>
      native.isAscii(bytes) ? native.decode(bytes, Codec.latin1) : convert(bytes, isLast);
  }
  if (name !== "ibm866" && name !== "shift_jis") return convert;
  return (bytes, isLast) => convert(bytes, isLast)?.replace(/[\x1a\x1c\x7f]/g, (c) => exchanged[c]);
}

module.exports = { findEncodingName, openConverter };
