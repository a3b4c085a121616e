/* Descendants that left their process group, as daemons do. Only Linux lets us find them. */
#pragma once

/* From now on, orphaned descendants become our children. */
void adopt_strays(void);
/* Kills them. Call it with no child of our own running. */
void kill_strays(void);
