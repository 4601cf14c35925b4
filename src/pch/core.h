/* Precompiled with -Db_pch=true. Parsing these takes longer than compiling most of our files. */

#include <gio/gio.h>
#include <math.h>
