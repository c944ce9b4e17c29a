// This comes before a C++ solution. With the library's own checks, an index past a vector's
// end fails every time, and not by luck. Each library and version has its own switch.
#define _GLIBCXX_ASSERTIONS 1

[[noreturn]] void rectsum_fail(const char*);

#if __has_include(<__assertion_handler>)  // libc++ 18 and later, whose own handler traps without a word
#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_FAST
#define _LIBCPP___ASSERTION_HANDLER
#define _LIBCPP_ASSERTION_HANDLER(message) ::rectsum_fail(message)
#elif __has_include(<__assert>)  // 15 to 17
#define _LIBCPP_ENABLE_ASSERTIONS 1
#else  // earlier ones, whose own checks need a library that a Mac lacks
#define _LIBCPP_ASSERT(holds, message) ((holds) ? (void)0 : ::rectsum_fail(message))
#endif
