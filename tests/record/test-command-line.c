#include "assay-shell-words.h"
#include "support.h"

static const char *
split (const char *line)
{
  g_auto (GStrv) arguments = assay_shell_words_split (line, NULL);

  return hold_text (g_strjoinv ("|", arguments));
}

static void
quotes_group_and_nothing_expands (void)
{
  assert_text (split ("  ./solve  -n 4 "), "./solve|-n|4");
  assert_text (split ("a 'b c' \"d 'e'\" f\\ g ''"), "a|b c|d 'e'|f g|");
  assert_text (split ("a $HOME * ~ > b; c"), "a|$HOME|*|~|>|b;|c");
  assert_text (split ("a #1 'b #2' é#"), "a|#1|b #2|é#");
}

static void
a_line_that_cannot_be_split_is_refused (void)
{
  g_autoptr (GError) of_quote = NULL;
  g_autoptr (GError) of_blank = NULL;

  g_assert_null (assay_shell_words_split ("a 'b", &of_quote));
  assert_contains (of_quote->message, "quote that is not closed");
  g_assert_null (assay_shell_words_split (" ", &of_blank));
  assert_contains (of_blank->message, "Name the command");
}

static void
a_formatted_command_splits_into_the_same_arguments (void)
{
  const char *arguments[] = { "./a", "it's", "", "#", "x\n", "--k=v", NULL };

  assert_text (split (hold_text (assay_shell_words_join (arguments))), "./a|it's||#|x\n|--k=v");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (quotes_group_and_nothing_expands);
  ADD_TEST (a_line_that_cannot_be_split_is_refused);
  ADD_TEST (a_formatted_command_splits_into_the_same_arguments);
  return g_test_run ();
}
