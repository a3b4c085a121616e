/* The little that the unit tests need. */
#pragma once

#include <stdio.h>

static int checks, failures;

#define CHECK(condition, ...)                      \
	do {                                           \
		checks++;                                  \
		if (!(condition) && failures++ < 20) {     \
			printf("%s:%d: ", __FILE__, __LINE__); \
			printf(__VA_ARGS__);                   \
			putchar('\n');                         \
		}                                          \
	} while (0)

static inline int check_status(void)
{
	printf("%d checks, %d wrong\n", checks, failures);
	return failures || !checks;
}
