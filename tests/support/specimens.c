#include "specimens.h"

#include "cubes.h"
#include "encoders.h"
#include "scratch.h"

static const char ppk[] =
    "2 1 0 | 0 | 1 'Command' './solve' | 1 0 0 0 1 'Hostname' 'alpha' | "
    "3 'TIME' 'PAPI_TOT_INS' 'PAPI_TOT_CYC' | 3 'TAU_DEFAULT' 'MPI' 'TAU_PHASE' | "
    "9 'main' 1 0; 'MPI_Wait()' 1 1; 'main => MPI_Wait()' 0; 'step 1' 1 2; 'step 1 => f' 0; "
    "'[SAMPLE] f [{a.c} {1}]' 0; '[SAMPLE] f [{a.c} {2}]' 0; '[SAMPLE] f [{a.c} {3}]' 0; "
    "'main => [CONTEXT] main => [SAMPLE] f [{a.c} {1}]' 0 | 1 'Message size' | 3 | "
    "0 0 0; 4; 0 1. 4. 20. 120. 9. 90. 30. 99.; 1 4. 0. 100. 100. 81. 81. 69. 69.; "
    "2 4. 0. 100. 100. 81. 81. 69. 69.; 5 2. 0. 8. 8. 0. 0. 0. 0.; 1; 0 2 10. 30. 20. 1000. | "
    "1 0 0; 3; 0 1. 1. 70. 90. 5. 5. 7. 7.; 3 1. 1. 9. 20. 1. 1. 1. 1.; "
    "8 1. 0. 4. 4. 0. 0. 0. 0.; 0 | "
    "1 0 1; 1; 4 1. 0. 11. 11. 2. 2. 3. 3.; 0";

static const char text[] =
    "4 templated_functions_MULTI_TIME\n"
    "# Name Calls Subrs Excl Incl ProfileCalls # <metadata><attribute><name>Hostname</name>"
    "<value>alpha</value></attribute><attribute><name>n</name><timer_context>f</timer_context>"
    "<value><array_element>1</array_element></value></attribute></metadata>\n"
    "'main [{a.c} {1,1}-{9,1}]' 1 5 10.5 60.5 0 GROUP='TAU_DEFAULT'\n"
    "'void solve<int>(int) C' 1 0 3E1 30 0 GROUP='TAU_USER | TAU_PHASE'\n"
    "'MPI_Wait()  ' 4 0 20 20 0 GROUP='MPI'\n"
    "'main [{a.c} {1,1}-{9,1}] => MPI_Wait()' 4 0 20 20 0\n"
    "0 aggregates\n1 userevents\n# eventname numevents max min mean sumsqr\n"
    "'Message size : main' 3 3 1 2 14\n";

#define XML_DEFINITIONS                                                                            \
  "<definitions thread='*'><metric id='0'><name>TIME</name></metric>"                              \
  "<metric id='1'><name>PAPI_TOT_INS</name></metric>"                                              \
  "<event id='0'><name>main</name><group>A | B</group></event>"                                    \
  "<event id='1'><name><![CDATA[main => f]]></name></event>"                                       \
  "<userevent id='0'><name>Bytes &amp; é</name></userevent></definitions>"                        \
  "<thread id='a' node='0' context='0' thread='0'><metadata><attribute><name>host</name>"          \
  "<value>alpha</value></attribute></metadata></thread>\n"
#define XML_STATISTIC(name)                                                                        \
  "<derivedprofile derivedentity='" name "'><derivedinterval_data metrics='0'>0 4 0 16 16"         \
  "</derivedinterval_data><derivedatomic_data>0 2 8 4 6 80</derivedatomic_data></derivedprofile>"

static const char xml[] =
    "<profile_xml>" XML_DEFINITIONS "<profile thread='a'><interval_data metrics='0 1'>\n"
    "0 1 4 20 120 5 9\n1 4 0 100 100 4 4\n</interval_data><atomic_data>0 2 8 4 6 80</atomic_data>"
    "</profile></profile_xml>\n"
    "<profile_xml><thread id='b' node='1' context='0' thread='0'/><profile thread='b'>"
    "<interval_data metrics='0'>0 1 0 70 70</interval_data></profile></profile_xml>\n";

static const char xml_summary[] = "<profile_xml>" XML_DEFINITIONS XML_STATISTIC ("total")
    XML_STATISTIC ("mean_all") XML_STATISTIC ("mean_no_null") "</profile_xml>";

static const char papi_7[] =
    "{'papi_version':'7.0.0.0','max_cpu_rate_mhz':'2400','event_definitions':{'power':{'type':"
    "'instant'},'PAPI_TOT_INS':{'type':'delta'}},\n'threads':{'0':{'regions':{\n"
    "'0':{'name':'f','parent_region_id':'-1','cycles':'90','real_time_nsec':'5000',"
    "'PAPI_TOT_INS':{'region_value':'70','read_1':'30'},'power':'3'},\n"
    "'1':{'name':'g','parent_region_id':'0','cycles':'40','real_time_nsec':'2000',"
    "'PAPI_TOT_INS':'20','power':'4'}}}}}\n";

static const char papi_6[] =
    "{'cpu in mhz':'1995','threads':[{'id':'7','regions':[{'f':{'region_count':'2',"
    "'cycles':{'total':'90','read_1':'5'},'perf::TASK-CLOCK':'4000','PAPI_TOT_INS':'70'}}]}]}\n";

static const char recording[] =
    "# Assay recording, version 1\n# Command: ./solve 'a\\\\b'\n# Clock MHz: 2400\n"
    "# Interval ms: 10\ntime_ns,PAPI_TOT_INS,PAPI_TOT_CYC,PAPI_L3_TCM,perf::TASK-CLOCK\n"
    "10000000,20000000,24000000,100000,10000000\n20500000,6000000,12000000,300000,5000000\n"
    "30000000,0,0,0,0\n32000000,10000000,9600000,5000,4000000\n# Exit status: 0\n";

static const char perf_csv[] =
    "# started on a day\n\n"
    "0.5,1.25,msec,task-clock,9,100.00,0.9,CPUs utilized\n0.5,30,,instructions:u,9,100.00,,\n"
    "1.0,2.25,msec,task-clock,9,100.00,0.9,CPUs utilized\n1.0,45,,instructions:u,9,100.00,,\n"
    "1.2,0.75,msec,task-clock,9,100.00,0.9,CPUs utilized\n1.2,12,,instructions:u,9,100.00,,\n";

static const char perf_per_cpu[] =
    "0,5;CPU0;10;;cpu_core/cycles/;9;50,00\r\n0,5;CPU1;<not counted>;;cpu_atom/cycles/;0;0,00\r\n"
    "0,5;CPU0;<not supported>;;cache-misses;0;100,00\r\n"
    "0,9;CPU0;17;;cpu_core/cycles/;9;50,00\r\n0,9;CPU1;4;;cpu_atom/cycles/;9;50,00\r\n"
    "0,9;CPU0;<not supported>;;cache-misses;0;100,00\r\n";

#define PERF_JSON(time, value)                                                                     \
  "{'interval' : " time ", 'counter-value' : '" value "', 'unit' : '', 'event' : 'cycles', "       \
  "'event-runtime' : 9, 'pcnt-running' : 100.00}\n"

static GString *
encode_cube (Cube *cube)
{
  cube_add_member (cube, "anchor.xml",
                   encode_cube_anchor (VISITS TIME,
                                       NODE ("1", NODE ("2", NODE ("1", "")) NODE ("3", "")),
                                       PROCESS ("0", LOCATION ("0", "0") LOCATION ("1", "1"))));
  cube_add_metric (cube, 0, 8, "0 1 1,1 2 3,3 1 0");
  cube_add_metric (cube, 1, 8, "0 10. 20.,1 4. 8.,2 1. 0.");
  return cube_end_archive (cube);
}

static GString *
encode_two_phases (const char *version)
{
  PecSample samples[40];

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    samples[i] = (PecSample){ i * i % 7, (i < 25 ? 32000 : 900) + i, 1000, PEC_NOMINAL_CLOCK };
  return encode_pec (version, PEC_CACHE_MISSES, PEC_INSTRUCTIONS, samples, G_N_ELEMENTS (samples));
}

static GString *
encode_container (void)
{
  const GString *stream = encode_two_phases (PEC_124);
  GString *container = hold_bytes ("", 0);

  append_chunk (container, 10, stream->str, 50);
  append_chunk (container, 1, "other", 5);
  append_chunk (container, 10, stream->str + 50, stream->len - 50);
  return container;
}

static GString *
quoted (const char *content)
{
  return hold_bytes (requote (content), -1);
}

static const char callgrind[] =
    "# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\npid: 7\ncmd:  ./app 2\npart: 1\n"
    "positions: instr line\nevents: Ir Dr\nsummary: 107 8\n\n"
    "ob=(1) /bin/app\nfl=(1) /a.c\nfn=(1) (below main)\n0x100 10 1 1\n"
    "jfi=(2) /a.h\njfn=(4) h\njcnd=1/2 +9 5\n* *\n+4 +2 8\n"
    "cfn=(2) f\ncob=(2) /lib/libb.so\ncfi=(3) /b.c\ncalls=4 0x900 +8\n* * 70 7\n"
    "fi=(2)\n+1 -7 3\ncob=(2)\ncfi=(3)\ncfn=(3) g\ncalls=2 0x980 40\n* * 8\n"
    "cfn=(4)\ncalls=1 0x200 30\n* * 10\nfe=(1)\n\nfl=(2)\nfn=(4)\n0x200 +25 10\n\n"
    "ob=(2)\nfl=(3)\nfn=(2)\n0x900 20 70 7\n\nfn=(3)\n+128 +20 8\n\ntotals: 100 8\n";

#define V8_NODES                                                                                   \
  "'nodes':[{'id':1,'callFrame':{'functionName':'(root)'},'children':[2]},{'id':2,'hitCount':2,"   \
  "'callFrame':{'functionName':'','url':'file:///a.js','lineNumber':0,'columnNumber':3},"          \
  "'positionTicks':[{'line':2,'ticks':2}]},{'id':3,'parent':2,'callFrame':{'functionName':'f'}}]"

static const char chrome[] =
    "{'schemaVersion':1,'distributedInfo':{'rank':0},'baseTimeNanoseconds':1000,'traceEvents':[\n"
    "{'ph':'M','name':'thread_name','pid':1,'tid':1,'args':{'name':'main'}},\n"
    "{'ph':'X','cat':'fee','name':'f (a.py:1)','pid':1,'tid':1,'ts':1.5,'dur':9e1,'args':{}},\n"
    "{'ph':'B','name':'g','pid':1,'tid':1,'ts':2},{'ph':'E','pid':1,'tid':1,'ts':'30'},\n"
    "{'ph':'X','cat':'kernel','name':'k','pid':0,'tid':7,'ts':5,'dur':20},\n"
    "{'ph':'X','cat':'kernel','name':'k','pid':0,'tid':7,'ts':15,'dur':20},\n"
    "{'ph':'s','id':1,'pid':1,'tid':1,'ts':3},{'ph':'f','id2':{'local':1},'pid':0,'tid':7,'ts':5},"
    "\n"
    "{'ph':'C','name':'heap','pid':1,'ts':4,'args':{'used':3}},\n"
    "{'ph':'P','name':'ProfileChunk','pid':1,'tid':1,'ts':4,'args':{'data':{'cpuProfile':{" V8_NODES
    ",'samples':[2,3,2]},'timeDeltas':[1,9,9]}}}\n]}";

static const char cpuprofile[] =
    "{" V8_NODES ",'startTime':5,'endTime':90,'samples':[2,3,1,2],'timeDeltas':[1,20,-2,30]}";

const Specimen *
list_specimens (void)
{
  const Specimen specimens[] = {
    { "tau-ppk", encode_ppk (ppk) },
    { "tau-text", quoted (text) },
    { "tau-xml", quoted (xml) },
    { "tau-xml", quoted (xml_summary) },
    { "cube", encode_cube (&(Cube){ 0 }) },
    { "cube", encode_cube (&(Cube){ .is_big_endian = TRUE, .is_compressed = TRUE }) },
    { "papi", quoted (papi_7) },
    { "papi", quoted (papi_6) },
    { "callgrind", hold_bytes (callgrind, -1) },
    { "chrome-trace", quoted (chrome) },
    { "cpuprofile", quoted (cpuprofile) },
    { "recording", hold_bytes (recording, -1) },
    { "perf-stat", quoted (perf_csv) },
    { "perf-stat", quoted (perf_per_cpu) },
    { "perf-stat", quoted (PERF_JSON ("0.5", "30.0") PERF_JSON ("1.1", "70.0")) },
    { "pec", encode_two_phases (PEC_124) },
    { "pec", encode_two_phases (PEC_125) },
    { "pec", encode_container () },
    { NULL },
  };

  return hold_with (g_memdup2 (specimens, sizeof specimens), g_free);
}

GString *
specimen_of (const char *format)
{
  const Specimen *specimen = list_specimens ();

  while (!g_str_equal (specimen->format, format))
    specimen++;
  return specimen->bytes;
}
