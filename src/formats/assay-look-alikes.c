#include "assay-look-alikes.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-protobuf.h"

#define MAGIC(bytes) bytes, sizeof (bytes) - 1
#define FONT N_ ("This is a font, not an OTF trace")
#define PSTATS                                                                                           \
  N_ ("This is a profile of Python’s cProfile. Convert it with “pyprof2calltree -i FILE -o OUT”, " \
      "and open that")
#define GPERFTOOLS                                                                                  \
  N_ ("This is a raw profile of gperftools, which holds no names. Convert it with “pprof -proto " \
      "-output OUT PROGRAM FILE”, and open that")

static const struct
{
  const char *magic;
  gsize size;
  const char *explanation;
} look_alikes[] = {
  { MAGIC ("OTTO"), FONT },
  { MAGIC ("\0\1\0\0\0"), FONT },
  { MAGIC ("PuTTY-User-Key-File"), N_ ("This is a PuTTY key, not a packed TAU profile") },
  { MAGIC ("\xAC\xED"), N_ ("This is saved Java state, such as the analyser's .npi file. Open the "
                            "profiler's .dat file instead") },
  { MAGIC ("NVIDIA Tegra Profiler Report"),
    N_ ("This is a report of Nsight Systems, which Assay does not read. It shows a GPU’s work from "
        "the traces of Score-P, TAU, HPCToolkit and PyTorch") },
  { MAGIC ("NVR\0"), N_ ("This is a report of Nsight Compute, which Assay does not read") },
  { MAGIC ("__rec="),
    N_ ("This is a file of Caliper, which Assay does not read. If it holds a trace, convert it "
        "with Caliper’s “cali2traceevent FILE OUT.json”, and open that") },
  { MAGIC ("gmon\1\0\0\0"), N_ ("This is gprof’s gmon.out, which holds no names. Run the program "
                                "with “assay-cli record” instead, which needs no -pg") },
  /* The words 0, 3 and 0, of 64 bits and of 32. */
  { MAGIC ("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"), GPERFTOOLS },
  { MAGIC ("\0\0\0\0\3\0\0\0\0\0\0\0"), GPERFTOOLS },
  { MAGIC ("heap profile: "), N_ ("This is a heap profile in text, of gperftools or Go. Convert it "
                                  "with “pprof -proto -output OUT PROGRAM FILE”, and open that") },
  /* Python marshals a dictionary whose keys are triples. The top bit of each type is a flag. */
  { MAGIC ("\xFB)\3"), PSTATS },
  { MAGIC ("\xFB\xA9\3"), PSTATS },
  { MAGIC ("{)\3"), PSTATS },
  { MAGIC ("{\xA9\3"), PSTATS },
  { MAGIC ("{(\3\0\0\0"), PSTATS },
  { MAGIC ("FLR\0"), N_ ("This is a Java Flight Recording, which Assay does not read. Convert it "
                         "with async-profiler’s “jfrconv -o collapsed FILE OUT”, and open that") },
};

/* It is nothing but packets in field 1, each with the number of its writer. */
static gboolean
is_perfetto_trace (AssayBytes head)
{
  enum
  {
    TRUSTED_UID = 3,
    SEQUENCE_ID = 10
  };
  gboolean has_writer = FALSE;
  AssayField packet, field;

  while (assay_protobuf_read_field (&head, &packet))
    {
      if (packet.number != 1 || !packet.is_bytes)
        return FALSE;
      while (assay_protobuf_read_field (&packet.bytes, &field))
        has_writer |=
            !field.is_bytes && (field.number == TRUSTED_UID || field.number == SEQUENCE_ID);
      if (packet.bytes.at != packet.bytes.end)
        return FALSE;
    }
  return has_writer && (head.at == head.end || *head.at == '\n');
}

gboolean
assay_refuse_look_alike (const guint8 *head, gsize length, GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (look_alikes); i++)
    if (length >= look_alikes[i].size
        && memcmp (head, look_alikes[i].magic, look_alikes[i].size) == 0)
      return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT, "%s", _ (look_alikes[i].explanation));
  return !is_perfetto_trace ((AssayBytes){ head, head + length })
         || assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                        _ ("This is a trace in Perfetto’s own format. Convert it with Perfetto’s "
                           "“traceconv json FILE OUT.json”, and open that"));
}

const char *
assay_explain_json_look_alike (const AssayJsonPart *part)
{
  /* The first is in the processed form, and the second also in Gecko's own. */
  if ((assay_json_has_key (part, 0, "meta")
       && assay_json_has_key (part, 1, "preprocessedProfileVersion"))
      || (assay_json_has_key (part, 0, "threads") && assay_json_has_key (part, 2, "stackTable")))
    return _ (
        "This is a profile for the Firefox Profiler, as Firefox and samply write, which Assay "
        "does not read. Run the program with “assay-cli record” instead");
  if (assay_json_has_key (part, 0, "head") && assay_json_has_key (part, 1, "selfSize"))
    return _ ("This is a heap profile of V8 (.heapprofile), which Assay does not read. Open it in "
              "speedscope, export it from there, and open that");
  return NULL;
}
