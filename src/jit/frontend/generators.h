// Generators and async functions. Their states are made in the graph, and their code can be inlined
// where it is called or resumed, so that escape analysis may leave nothing but a loop.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

// In their own code.
void build_suspend(Builder& builder);
void build_resume(Builder& builder);
void build_generator_field(Builder& builder);
// These three stand for runtime functions, and carry on if one of those must be called.
void allocate_generator(Builder& builder, Node* callee);
void mark_delegating(Builder& builder, Node* generator);
void resolve_async(Builder& builder, Node* generator, Node* value);

// In `next`.
void build_generator_state(Builder& builder);
void build_resume_generator(Builder& builder);
void build_delegation_test(Builder& builder);
void finish_generator(Writer& writer, Node* generator);

}  // namespace hunch::internal::jit
