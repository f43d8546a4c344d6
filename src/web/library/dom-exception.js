// DOMException.
"use strict";

const { defineInterface, defineHidden } = require("web/interfaces");

// In the order of their codes, from 1. Three constants have outlived their names.
const legacyErrors = [
  ["INDEX_SIZE_ERR", "IndexSizeError"],
  ["DOMSTRING_SIZE_ERR"],
  ["HIERARCHY_REQUEST_ERR", "HierarchyRequestError"],
  ["WRONG_DOCUMENT_ERR", "WrongDocumentError"],
  ["INVALID_CHARACTER_ERR", "InvalidCharacterError"],
  ["NO_DATA_ALLOWED_ERR"],
  ["NO_MODIFICATION_ALLOWED_ERR", "NoModificationAllowedError"],
  ["NOT_FOUND_ERR", "NotFoundError"],
  ["NOT_SUPPORTED_ERR", "NotSupportedError"],
  ["INUSE_ATTRIBUTE_ERR", "InUseAttributeError"],
  ["INVALID_STATE_ERR", "InvalidStateError"],
  ["SYNTAX_ERR", "SyntaxError"],
  ["INVALID_MODIFICATION_ERR", "InvalidModificationError"],
  ["NAMESPACE_ERR", "NamespaceError"],
  ["INVALID_ACCESS_ERR", "InvalidAccessError"],
  ["VALIDATION_ERR"],
  ["TYPE_MISMATCH_ERR", "TypeMismatchError"],
  ["SECURITY_ERR", "SecurityError"],
  ["NETWORK_ERR", "NetworkError"],
  ["ABORT_ERR", "AbortError"],
  ["URL_MISMATCH_ERR", "URLMismatchError"],
  ["QUOTA_EXCEEDED_ERR", "QuotaExceededError"],
  ["TIMEOUT_ERR", "TimeoutError"],
  ["INVALID_NODE_TYPE_ERR", "InvalidNodeTypeError"],
  ["DATA_CLONE_ERR", "DataCloneError"],
];

class DOMException extends Error {
  #message;
  #name;

  // As in Node, an object with `name` and `cause` may take the place of the name.
  constructor(message = "", name = "Error") {
    const hasOptions = typeof name === "object" && name !== null;
    super(`${message}`, hasOptions ? name : undefined);
    this.#message = this.message;
    this.#name = `${hasOptions ? (name.name ?? "Error") : name}`;
    // The standard has only the getters, but a host describes an error without running any script.
    defineHidden(this, "name", this.#name);
  }

  get name() {
    return this.#name;
  }

  get message() {
    return this.#message;
  }

  get code() {
    return legacyErrors.findIndex(([, name]) => name === this.#name) + 1;
  }

  static {
    defineInterface(this, {
      constants: Object.fromEntries(legacyErrors.map(([constant], i) => [constant, i + 1])),
      clone(original) {
        const copy = new DOMException(original.#message, original.#name);
        defineHidden(copy, "stack", original.stack);
        return copy;
      },
    });
  }
}

module.exports = { DOMException };
